//===- Menagerie.h - A module with some of everything ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UNITTESTS_PROOF_MENAGERIE_H
#define SANDBOXIR_UNITTESTS_PROOF_MENAGERIE_H

namespace proof {

/// Each function is valid, and they share globals, constants and names.
inline constexpr char Menagerie[] = R"(
@g = global [4 x i32] zeroinitializer
@h = global [4 x i32] zeroinitializer, section "data", align 16
@table = global { ptr, ptr } { ptr @g, ptr getelementptr (i8, ptr @g, i64 4) }
@labels = constant [2 x ptr] [ptr blockaddress(@jumps, %left),
                              ptr blockaddress(@jumps, %right)]
@alias = alias i32, ptr @h
@ifunc = ifunc void (), ptr @resolve

declare i32 @unary(i32)
declare i32 @personality(...)

define ptr @resolve() {
  ret ptr @unary
}

define i32 @loops(i32 %a, i32 %n, ptr %p, i1 %c) !dbg !3 {
entry:
  %slot = alloca i32, align 4, !DIAssignID !8
    #dbg_assign(i1 poison, !5, !DIExpression(), !8, ptr %slot, !DIExpression(), !6)
    #dbg_value(i32 %a, !4, !DIExpression(), !6)
  %x = add nsw i32 %a, %n, !dbg !6
    #dbg_value(i32 %x, !4, !DIExpression(), !6)
    #dbg_value(!DIArgList(i32 %x, i32 %a), !5,
               !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus,
                             DW_OP_stack_value), !6)
  store i32 %x, ptr %slot, align 4, !DIAssignID !9
    #dbg_assign(i32 %x, !5, !DIExpression(), !9, ptr %slot, !DIExpression(), !6)
  switch i32 %a, label %loop [ i32 1, label %side
                               i32 2, label %exit
                               i32 3, label %side ]
side:
    #dbg_label(!10, !7)
  %0 = load i32, ptr getelementptr (i8, ptr @g, i64 4), align 4, !dbg !7
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %0, %side ], [ %next, %loop ], [ %next, %latch ]
  %sum = phi i32 [ %x, %entry ], [ %x, %side ], [ %add, %loop ], [ %a, %latch ]
    #dbg_value(i32 %i, !4, !DIExpression(), !7)
  %wide = zext nneg i32 %i to i64
  %at = getelementptr inbounds i32, ptr %p, i64 %wide, !dbg !7
  %load = load i32, ptr %at, align 4, !range !11, !dbg !7
  %add = or disjoint i32 %sum, %load
    #dbg_value(i32 %add, !5, !DIExpression(), !7)
  %next = add nuw i32 %i, 1
    #dbg_value(i32 %next, !4, !DIExpression(), !7)
  br i1 %c, label %loop, label %latch
latch:
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %r = phi i32 [ %a, %entry ], [ %add, %latch ]
  %call = call i32 @unary(i32 noundef %r) nounwind, !dbg !6
  store i32 %call, ptr @h, align 4
    #dbg_value(i32 %call, !5, !DIExpression(), !6)
  ret i32 %r
}

define float @fields(i32 %a, i32 %b, float %u, ptr %p, <2 x i8> %v) {
  %narrow = trunc nuw i32 %a to i8
  %exact = udiv exact i32 %a, %b
  %fp = fadd nnan arcp float %u, 1.0
  %less = fcmp olt float %fp, %u
  %select = select i1 %less, float %u, float %fp
  %lane = insertelement <2 x i8> %v, i8 %narrow, i32 0
  %mix = shufflevector <2 x i8> %v, <2 x i8> %lane, <2 x i32> <i32 3, i32 0>
  store <2 x i8> %mix, ptr getelementptr (i8, ptr @h, i64 4)
  %seen = load atomic i32, ptr @alias acquire, align 4
  %old = atomicrmw add ptr @g, i32 %exact acquire, align 8
  %pair = cmpxchg weak ptr %p, i32 %old, i32 %seen acq_rel acquire, align 8
  fence syncscope("singlethread") release
  ret float %select
}

define i32 @jumps(ptr %target, i32 %a) {
entry:
  %out = callbr i32 asm "", "=r,r,!i"(i32 %a) to label %go [label %left]
go:
  indirectbr ptr %target, [label %left, label %right]
left:
  %x = phi i32 [ %a, %entry ], [ %out, %go ]
  br label %right
right:
  %y = phi i32 [ %x, %left ], [ ptrtoint (ptr @g to i32), %go ]
  ret i32 %y
}

define i32 @landings(i32 %a) personality ptr @personality {
entry:
  %x = invoke i32 @unary(i32 %a) to label %again unwind label %pad
again:
  %y = invoke i32 @unary(i32 %x) [ "deopt"(i32 %a) ] to label %done unwind label %pad
done:
  ret i32 %y
pad:
  %stage = phi i32 [ %a, %entry ], [ %x, %again ]
  %caught = landingpad { ptr, i32 } cleanup catch ptr @g
  %marked = insertvalue { ptr, i32 } %caught, i32 %stage, 1
  resume { ptr, i32 } %marked
}

define void @funclets(i32 %a) personality ptr @personality {
entry:
  %x = invoke i32 @unary(i32 %a) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %one, label %two] unwind label %tidy
one:
  %first = catchpad within %switch [ptr @g, i32 0]
  %y = call i32 @unary(i32 %a) [ "funclet"(token %first) ]
  catchret from %first to label %done
two:
  %second = catchpad within %switch [ptr @h, i32 1]
  catchret from %second to label %done
tidy:
  %cleanup = cleanuppad within none [i32 %a]
  cleanupret from %cleanup unwind label %last
last:
  %final = cleanuppad within none []
  cleanupret from %final unwind to caller
done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "loops", file: !1, unit: !0,
                            spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "u", scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DILocation(line: 2, scope: !3)
!8 = distinct !DIAssignID()
!9 = distinct !DIAssignID()
!10 = !DILabel(scope: !3, name: "side", file: !1, line: 2)
!11 = !{i32 0, i32 100}
)";

inline constexpr const char *MenagerieFunctions[] = {
    "@loops", "@fields",   "@loops",   "@jumps",
    "@loops", "@landings", "@funclets"};

} // namespace proof

#endif // SANDBOXIR_UNITTESTS_PROOF_MENAGERIE_H
