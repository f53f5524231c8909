; Later passes see the weights of a kept result, although its CFG is the same.
; RUN: sandbox-opt -disable-output %s 2>&1 \
; RUN:   -passes='function(require<block-freq>,sandbox-try<always-keep>(lower-expect),print<branch-prob>,print<block-freq>)' \
; RUN:   | FileCheck %s
; CHECK: edge %entry -> %rare probability is {{.*}} = 0.05%
; CHECK: rare: float = 0.000

declare i1 @llvm.expect.i1(i1, i1)
declare void @work()

define void @f(i1 %c) {
entry:
  %unlikely = call i1 @llvm.expect.i1(i1 %c, i1 false)
  br i1 %unlikely, label %rare, label %exit
rare:
  call void @work()
  br label %exit
exit:
  ret void
}
