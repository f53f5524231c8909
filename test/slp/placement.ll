; Vector code goes only where the rules of the IR allow it.
; REQUIRES: x86-registered-target
; RUN: opt -load-pass-plugin %plugin -passes=sandbox-slp -mtriple=x86_64 -mcpu=x86-64-v3 -S %s | FileCheck %s

declare void @g()
declare void @use(double, double)
declare i32 @__CxxFrameHandler3(...)

; Only PHIs may stand in front of a catchswitch.
; CHECK-LABEL: @catchswitch(
; CHECK:       dispatch:
; CHECK-NEXT:    %p = phi double
; CHECK-NEXT:    %q = phi double
; CHECK-NEXT:    catchswitch
define void @catchswitch(double %x, double %y) personality ptr @__CxxFrameHandler3 {
entry:
  %a = fmul double %x, 3.0
  %b = fmul double %y, 5.0
  invoke void @g() to label %next unwind label %dispatch
next:
  invoke void @g() to label %exit unwind label %dispatch
dispatch:
  %p = phi double [ %a, %entry ], [ 0.0, %next ]
  %q = phi double [ %b, %entry ], [ 1.0, %next ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @use(double %p, double %q) [ "funclet"(token %pad) ]
  catchret from %pad to label %exit
exit:
  ret void
}

; What the new PHI carries is computed in the loop, wherever it is wanted.
; CHECK-LABEL: @recurrence_after_loop(
; CHECK:       loop:
; CHECK-NEXT:    phi <4 x i32> {{.*}}, [ %[[NOW:.*]], %loop ]
; CHECK:         %[[NOW]] = shufflevector
; CHECK:       exit:
; CHECK:         store <4 x i32>
define void @recurrence_after_loop(ptr noalias %out, ptr noalias %in, i1 %again) {
entry:
  br label %loop
loop:
  %previous = phi i32 [ 0, %entry ], [ %x4, %loop ]
  %v = load volatile <4 x i32>, ptr %in
  %x1 = extractelement <4 x i32> %v, i32 3
  %x2 = extractelement <4 x i32> %v, i32 2
  %x3 = extractelement <4 x i32> %v, i32 1
  %x4 = extractelement <4 x i32> %v, i32 0
  br i1 %again, label %loop, label %exit
exit:
  %out0 = getelementptr i32, ptr %out, i64 0
  %s0 = xor i32 %previous, 5
  store i32 %s0, ptr %out0
  %out1 = getelementptr i32, ptr %out, i64 1
  %s1 = xor i32 %x1, 5
  store i32 %s1, ptr %out1
  %out2 = getelementptr i32, ptr %out, i64 2
  %s2 = xor i32 %x2, 5
  store i32 %s2, ptr %out2
  %out3 = getelementptr i32, ptr %out, i64 3
  %s3 = xor i32 %x3, 5
  store i32 %s3, ptr %out3
  ret void
}

declare void @llvm.localescape(...)

; An overlap check would push these out of the entry block.
; CHECK-LABEL: @escape(
; CHECK-NOT:     br
; CHECK:         call void (...) @llvm.localescape
define void @escape(ptr %out, ptr %in) {
  %slot = alloca i32
  %in0 = getelementptr i32, ptr %in, i64 0
  %out0 = getelementptr i32, ptr %out, i64 0
  %l0 = load i32, ptr %in0
  %m0 = mul i32 %l0, 77
  store i32 %m0, ptr %out0
  %in1 = getelementptr i32, ptr %in, i64 1
  %out1 = getelementptr i32, ptr %out, i64 1
  %l1 = load i32, ptr %in1
  %m1 = mul i32 %l1, 77
  store i32 %m1, ptr %out1
  %in2 = getelementptr i32, ptr %in, i64 2
  %out2 = getelementptr i32, ptr %out, i64 2
  %l2 = load i32, ptr %in2
  %m2 = mul i32 %l2, 77
  store i32 %m2, ptr %out2
  %in3 = getelementptr i32, ptr %in, i64 3
  %out3 = getelementptr i32, ptr %out, i64 3
  %l3 = load i32, ptr %in3
  %m3 = mul i32 %l3, 77
  store i32 %m3, ptr %out3
  %in4 = getelementptr i32, ptr %in, i64 4
  %out4 = getelementptr i32, ptr %out, i64 4
  %l4 = load i32, ptr %in4
  %m4 = mul i32 %l4, 77
  store i32 %m4, ptr %out4
  %in5 = getelementptr i32, ptr %in, i64 5
  %out5 = getelementptr i32, ptr %out, i64 5
  %l5 = load i32, ptr %in5
  %m5 = mul i32 %l5, 77
  store i32 %m5, ptr %out5
  %in6 = getelementptr i32, ptr %in, i64 6
  %out6 = getelementptr i32, ptr %out, i64 6
  %l6 = load i32, ptr %in6
  %m6 = mul i32 %l6, 77
  store i32 %m6, ptr %out6
  %in7 = getelementptr i32, ptr %in, i64 7
  %out7 = getelementptr i32, ptr %out, i64 7
  %l7 = load i32, ptr %in7
  %m7 = mul i32 %l7, 77
  store i32 %m7, ptr %out7
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}

; CHECK-LABEL: @static_alloca(
; CHECK-NOT:     br
; CHECK:         alloca i32
define void @static_alloca(ptr %out, ptr %in) {
  %in0 = getelementptr i32, ptr %in, i64 0
  %out0 = getelementptr i32, ptr %out, i64 0
  %l0 = load i32, ptr %in0
  %m0 = mul i32 %l0, 77
  store i32 %m0, ptr %out0
  %in1 = getelementptr i32, ptr %in, i64 1
  %out1 = getelementptr i32, ptr %out, i64 1
  %l1 = load i32, ptr %in1
  %m1 = mul i32 %l1, 77
  store i32 %m1, ptr %out1
  %in2 = getelementptr i32, ptr %in, i64 2
  %out2 = getelementptr i32, ptr %out, i64 2
  %l2 = load i32, ptr %in2
  %m2 = mul i32 %l2, 77
  store i32 %m2, ptr %out2
  %in3 = getelementptr i32, ptr %in, i64 3
  %out3 = getelementptr i32, ptr %out, i64 3
  %l3 = load i32, ptr %in3
  %m3 = mul i32 %l3, 77
  store i32 %m3, ptr %out3
  %in4 = getelementptr i32, ptr %in, i64 4
  %out4 = getelementptr i32, ptr %out, i64 4
  %l4 = load i32, ptr %in4
  %m4 = mul i32 %l4, 77
  store i32 %m4, ptr %out4
  %in5 = getelementptr i32, ptr %in, i64 5
  %out5 = getelementptr i32, ptr %out, i64 5
  %l5 = load i32, ptr %in5
  %m5 = mul i32 %l5, 77
  store i32 %m5, ptr %out5
  %in6 = getelementptr i32, ptr %in, i64 6
  %out6 = getelementptr i32, ptr %out, i64 6
  %l6 = load i32, ptr %in6
  %m6 = mul i32 %l6, 77
  store i32 %m6, ptr %out6
  %in7 = getelementptr i32, ptr %in, i64 7
  %out7 = getelementptr i32, ptr %out, i64 7
  %l7 = load i32, ptr %in7
  %m7 = mul i32 %l7, 77
  store i32 %m7, ptr %out7
  %slot = alloca i32
  store volatile i32 0, ptr %slot
  ret void
}

; The result of an invoke can only be inserted in the block that follows.
; CHECK-LABEL: @invoked_lane(
; CHECK:      %called = invoke
; CHECK:      next:
; CHECK:      insertelement <2 x double> %{{.*}}, double %called
; CHECK:      fdiv <2 x double>
declare double @compute()
define <2 x double> @invoked_lane(double %x) personality ptr @__CxxFrameHandler3 {
entry:
  %negated = fneg double %x
  %called = invoke double @compute() to label %next unwind label %cleanup
next:
  %a = fdiv double %negated, 3.0
  %b = fdiv double %called, 5.0
  %v0 = insertelement <2 x double> poison, double %a, i32 0
  %v1 = insertelement <2 x double> %v0, double %b, i32 1
  ret <2 x double> %v1
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
}
