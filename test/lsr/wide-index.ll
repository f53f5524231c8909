; A new counter has at most 64 bits, even where an index has more.
; RUN: sandbox-opt -S -passes=sandbox-lsr -sandbox-check %s | FileCheck %s --implicit-check-not=i128

target datalayout = "e-p:128:128-n32:64:128"

declare void @use(i32)

; CHECK-LABEL: @count_down(
; CHECK: %more = icmp ne i64 {{.*}}, 0
define void @count_down(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %scaled = mul i32 %i, 12
  call void @use(i32 %scaled)
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
