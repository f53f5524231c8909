# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Print a function with N loops in a row, whose exit tests alternate in kind."""

import sys

count = int(sys.argv[1])
print('target datalayout = "e-i64:64-n8:16:32:64"')
print('target triple = "x86_64-unknown-linux-gnu"')
print("define void @f(ptr %a) {")
for n in range(count):
    print(f"""before{n}:
  br label %loop{n}
loop{n}:
  %i{n} = phi i64 [ 0, %before{n} ], [ %next{n}, %loop{n} ]
  %p{n} = getelementptr i32, ptr %a, i64 %i{n}
  store i32 {n}, ptr %p{n}
  %next{n} = add nuw i64 %i{n}, 1
  %done{n} = icmp {"eq" if n % 2 else "uge"} i64 %next{n}, 100
  br i1 %done{n}, label %before{n + 1}, label %loop{n}""")
print(f"before{count}:\n  ret void\n}}")
