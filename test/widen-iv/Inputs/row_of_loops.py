# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Print a function with N loops in a row. Every other increment has a flag."""

import sys

count = int(sys.argv[1])
print('target datalayout = "e-i64:64-n8:16:32:64"')
print('target triple = "x86_64-unknown-linux-gnu"')
print("define void @f(ptr %a, i32 %n) {")
for n in range(count):
    print(f"""before{n}:
  br label %loop{n}
loop{n}:
  %i{n} = phi i32 [ 0, %before{n} ], [ %next{n}, %loop{n} ]
  %index{n} = sext i32 %i{n} to i64
  %p{n} = getelementptr i32, ptr %a, i64 %index{n}
  store i32 {n}, ptr %p{n}
  %next{n} = add {"nsw" if n % 2 else ""} i32 %i{n}, 1
  %more{n} = icmp slt i32 %next{n}, %n
  br i1 %more{n}, label %loop{n}, label %before{n + 1}""")
print(f"before{count}:\n  ret void\n}}")
