; RUN: opt -load-pass-plugin %plugin -passes=try-unroll -S "%s" | FileCheck "%s"
; RUN: opt -load-pass-plugin %plugin -passes=try-unroll -disable-output "%s" \
; RUN:   -pass-remarks=unroll 2>&1 | FileCheck "%s" --check-prefix=WHY \
; RUN:   --implicit-check-not=remark

target triple = "x86_64-unknown-linux-gnu"

@weights = constant [4 x i32] [i32 0, i32 1, i32 0, i32 0]

; Unrolled whole, the loads of the weights fold, and so do three of the terms.
; CHECK-LABEL: @folds(
; CHECK-NOT: phi
; CHECK: [[ADDRESS:%.*]] = getelementptr {{.*}}i8, ptr %p, i64 4
; CHECK-NEXT: [[X:%.*]] = load i32, ptr [[ADDRESS]]
; CHECK-NOT: load
; CHECK: ret i32 [[X]]
; LLVM's own remark appears for the attempt that is kept, and for no other.
; WHY: remark: {{.*}}completely unrolled loop with 4 iterations
; WHY: remark: {{.*}}kept unroll by 4
define i32 @folds(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %at.x = getelementptr i32, ptr %p, i64 %i
  %x = load i32, ptr %at.x
  %at.w = getelementptr i32, ptr @weights, i64 %i
  %w = load i32, ptr %at.w
  %term = mul i32 %x, %w
  %more = add i32 %sum, %term
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 4
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}

; Here size counts and nothing folds, so each attempt is reverted.
; CHECK-LABEL: @grows(
; CHECK: call void @use
; CHECK-NOT: call void @use
define void @grows(i64 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @use(i64 %i)
  %next = add nuw i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

declare void @use(i64)
