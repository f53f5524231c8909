//===- APITest.cpp - Holds calls against the same calls in LLVM -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "APITest.h"
#include "llvm/ADT/SetVector.h"

namespace llvm::api_test {

const char Sample[] = R"(
$group = comdat any
@g = global i32 1, section "data", comdat($group), align 4, code_model "small" #0
@h = hidden unnamed_addr constant i32 2
@local = internal thread_local local_unnamed_addr global i32 3
@outside = external addrspace(1) externally_initialized global i32
@unset = external global ptr
@first = protected global ptr @g
@second = weak global ptr @g
@array = global [2 x ptr] [ptr @g, ptr null]
@struct = global { ptr, i8 } { ptr getelementptr inbounds (i8, ptr @g, i64 1), i8 -1 }
@vectors = global { <2 x ptr>, <2 x ptr> } { <2 x ptr> <ptr @g, ptr @g>, <2 x ptr> <ptr @h, ptr poison> }
@zeros = global { i8, [2 x float] } zeroinitializer
@zero.vector = global <2 x i8> zeroinitializer
@undefs = global { i8, i16 } undef
@poisons = global [3 x i8] poison
@text = global [3 x i8] c"ab\00"
@wide.text = global [2 x i16] [i16 1, i16 2]
@floats = global <2 x float> <float 1.0, float 1.0>
@doubles = global [2 x double] [double 1.0, double -2.0]
@numbers = global { i1, i8, i8, i64, float, float, float } { i1 true, i8 127, i8 -128, i64 0, float -0.0, float 0x7FF0000000000000, float 0x7FF8000000000000 }
@label = global ptr blockaddress(@f, %one)
@equivalent = global ptr dso_local_equivalent @unary
@unchecked = global ptr no_cfi @unary
@signed = global [2 x ptr] [ptr ptrauth (ptr @g, i32 2, i64 7, ptr @h), ptr ptrauth (ptr @g, i32 0)]
@offset = global i64 add nsw (i64 ptrtoint (ptr @g to i64), i64 1)
@alias = alias i32, ptr @h
@ifunc = ifunc void (), ptr @resolve

declare i32 @unary(i32)
declare i32 @variadic(i32, ...)
declare void @nullary()
declare i32 @personality(...)
declare i32 @llvm.smax.i32(i32, i32)
declare void @llvm.assume(i1)
define ptr @resolve() align 16 {
  ret ptr null
}

define i32 @f(i32 %a, i32 %b, i1 %c, float %u, ptr %p, ptr %q, <4 x i32> %v, <4 x i32> %w, { i32, [2 x float] } %agg) {
entry:
  %slot = alloca i32, align 8
  %slots = alloca i8, i32 %a
  %add = add nsw i32 %a, %b
  %shl = shl nuw i32 %a, %b
  %lshr = lshr i32 %a, 3
  %div = udiv exact i32 %a, %b
  %or = or disjoint i32 %a, %b
  %xor = xor i32 %b, %a
  %neg = fneg fast float %u
  %fadd = fadd nnan arcp contract float %u, 1.0, !fpmath !{float 2.5}
  %fmul = fmul ninf nsz afn reassoc float %u, %u
  %frozen = freeze i32 %a
  %trunc = trunc nuw i32 %a to i8
  %zext = zext nneg i32 %a to i64
  %sext = sext i32 %a to i64
  %double = fpext float %u to double
  %fptrunc = fptrunc double %double to float
  %uitofp = uitofp i32 %a to float
  %sitofp = sitofp i32 %a to float
  %fptoui = fptoui float %u to i32
  %fptosi = fptosi float %u to i32
  %inttoptr = inttoptr i32 %a to ptr
  %ptrtoint = ptrtoint ptr %p to i64
  %bitcast = bitcast i32 %a to float
  %far = addrspacecast ptr %p to ptr addrspace(3)
  %ult = icmp ult i32 %a, %b
  %eq = icmp eq ptr %p, %q
  %olt = fcmp nnan olt float %u, 2.0
  %select = select i1 %c, i32 %a, i32 %b
  %extract = extractelement <4 x i32> %v, i32 %a
  %insert = insertelement <4 x i32> %v, i32 %a, i32 %b
  %shuffle = shufflevector <4 x i32> %v, <4 x i32> %w, <4 x i32> <i32 7, i32 0, i32 poison, i32 1>
  %member = extractvalue { i32, [2 x float] } %agg, 1, 0
  %whole = insertvalue { i32, [2 x float] } %agg, float %u, 1, 1
  %gep = getelementptr inbounds { i32, [2 x float] }, ptr %p, i64 1, i32 1
  %far.gep = getelementptr nuw i8, ptr addrspace(3) %far, i32 %a
  %load = load volatile i32, ptr %p, align 2
  store i32 %a, ptr %q, align 4
  %atomic = load atomic i32, ptr addrspace(3) %far unordered, align 4
  store atomic volatile i32 %b, ptr %p release, align 8
  %rmw = atomicrmw add ptr %p, i32 %b acquire, align 8
  %fp.rmw = atomicrmw volatile fadd ptr %p, float %u syncscope("singlethread") seq_cst
  %cas = cmpxchg weak ptr %p, i32 %a, i32 %b release acquire, align 8
  fence syncscope("singlethread") release
  %next = va_arg ptr %p, i32
  %call = tail call noundef i32 @unary(i32 signext %a) nounwind "key" [ "deopt"(i32 %b) ]
  %indirect = call fastcc i32 %p(i32 %a, i32 %b)
  %max = call i32 @llvm.smax.i32(i32 %a, i32 %b)
  call void @llvm.assume(i1 %c)
  switch i32 %a, label %join [ i32 1, label %one
                               i32 2, label %two
                               i32 3, label %three
                               i32 4, label %one ]
one:
  br i1 %c, label %join, label %out, !prof !{!"branch_weights", i32 1, i32 9}
two:
  indirectbr ptr %p, [label %join, label %one, label %out]
three:
  callbr void asm "", "!i,!i"() to label %join [label %out, label %spare]
spare:
  br label %out
lost:
  switch i32 %b, label %dead []
dead:
  unreachable
join:
  %phi = phi i32 [ %a, %entry ], [ %b, %one ], [ %a, %two ], [ %b, %three ]
  %same = phi i32 [ %a, %entry ], [ %a, %one ], [ %a, %two ], [ %a, %three ]
  br label %out
out:
  ret i32 %a
}

define void @itanium(i32 %n) personality ptr @personality {
try:
  %invoke = invoke i32 @unary(i32 %n) to label %done unwind label %landing
landing:
  %pad = landingpad { ptr, i32 } cleanup catch ptr @g filter [1 x ptr] [ptr @h]
  resume { ptr, i32 } %pad
unused:
  br label %done
done:
  ret void
}

define void @windows(i32 %m) personality ptr @personality {
guarded:
  invoke void @nullary() to label %finish unwind label %dispatch
dispatch:
  %catches = catchswitch within none [label %catch1, label %catch2, label %catch3] unwind label %cleanup
catch1:
  %catch1.pad = catchpad within %catches [ptr @g, i32 %m]
  catchret from %catch1.pad to label %finish
catch2:
  %catch2.pad = catchpad within %catches []
  catchret from %catch2.pad to label %finish
catch3:
  %catch3.pad = catchpad within %catches []
  unreachable
cleanup:
  %cleanup.pad = cleanuppad within none [i32 %m]
  cleanupret from %cleanup.pad unwind label %last
last:
  %last.pad = cleanuppad within none []
  cleanupret from %last.pad unwind to caller
finish:
  ret void
}

attributes #0 = { "bss-section"="zeros" }
)";

void expectTrue(bool Holds, const char *What, const char *File, int Line) {
  if (!Holds)
    ADD_FAILURE_AT(File, Line) << "differs from LLVM: " << What;
}

Value *findSubject(const Module &M, StringRef Name) {
  if (Name.consume_front("+"))
    return cast<Instruction>(findSubject(M, Name))->getNextNode();
  Value *V = sb::findNamedValue(M, Name);
  auto *BB = dyn_cast<BasicBlock>(V);
  return BB ? BB->getTerminator() : V;
}

std::vector<Value *> APITest::getAllValues() {
  SetVector<Value *, std::vector<Value *>> Values;
  for (GlobalValue &GV : M->global_values())
    Values.insert(&GV);
  for (Function &F : *M)
    for (Instruction &I : instructions(F))
      Values.insert(&I);
  for (size_t N = 0; N != Values.size(); ++N)
    if (auto *U = dyn_cast<User>(Values[N]))
      Values.insert(U->value_op_begin(), U->value_op_end());
  return Values.takeVector();
}

void APITest::checkEdit(function_ref<void(Wrapped)> Edit,
                        function_ref<void(Plain)> PlainEdit, const char *File,
                        int Line) {
  ::testing::ScopedTrace Trace(File, Line, "the edit");
  auto Ours = [&] { Edit(wrapped()); };
  parse(Sample);
  EXPECT_TRUE(revertsExactly(Ours));
  EXPECT_TRUE(redoesExactly(Ours));
  EXPECT_TRUE(acceptsAs(Ours, [&](sb::PlainModule &P) { PlainEdit({*P.M}); }));

  sb::SnapshotOptions NoHandles;
  NoHandles.Handles = false;
  sb::Snapshot Accepted(*M, NoHandles);
  parse(Sample);
  Ours();
  EXPECT_TRUE(
      areAlike(Accepted, sb::Snapshot(*M, NoHandles), sb::Likeness::Order));
}

} // namespace llvm::api_test
