#!/usr/bin/env python3
"""Print one loop with COUNT sums of four loads each: many_sums.py COUNT."""

import sys


def main(count: int) -> None:
    print("define void @sums(ptr %out, ptr %in, i1 %again) {\nentry:\n  br label %loop\nloop:")
    for n in range(count):
        print(f"  %s{n}.0 = phi i32 [ 0, %entry ], [ %s{n}.4, %loop ]")
    for n in range(count):
        for term in range(4):
            print(f"  %p{n}.{term} = getelementptr i32, ptr %in, i64 {4 * n + term}")
            print(f"  %x{n}.{term} = load i32, ptr %p{n}.{term}")
            print(f"  %s{n}.{term + 1} = add i32 %s{n}.{term}, %x{n}.{term}")
    print("  br i1 %again, label %loop, label %exit\nexit:")
    for n in range(count):
        print(f"  store volatile i32 %s{n}.4, ptr %out")
    print("  ret void\n}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
