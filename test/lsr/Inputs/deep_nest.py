# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Print a function with one nest of N loops."""

import sys

depth = int(sys.argv[1])
print('target triple = "x86_64-unknown-linux-gnu"')
print("define void @f(ptr %a, i64 %n) {\nloop-1:\n  br label %loop0")
for n in range(depth):
    inside = f"loop{n + 1}" if n + 1 < depth else f"latch{n}"
    print(f"""loop{n}:
  %i{n} = phi i64 [ 0, %loop{n - 1} ], [ %next{n}, %latch{n} ]
  %p{n} = getelementptr [3 x i32], ptr %a, i64 %i{n}
  store i32 {n}, ptr %p{n}
  br label %{inside}
latch{n}:
  %next{n} = add nuw i64 %i{n}, 1
  %done{n} = icmp eq i64 %next{n}, %n
  br i1 %done{n}, label %latch{n - 1}, label %loop{n}""")
print("latch-1:\n  ret void\n}")
