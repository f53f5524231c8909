; Functions that look alike but differ are not merged.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes='sandbox-shrink<shared-weight=100>' -sandbox-check -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

$hidden1 = comdat any
$hidden2 = comdat any
@type = external global i8
; CHECK: @labels = constant [2 x ptr] [ptr blockaddress(@jump1, %yes), ptr blockaddress(@jump2, %yes)]
@labels = constant [2 x ptr] [ptr blockaddress(@jump1, %yes), ptr blockaddress(@jump2, %yes)]

declare void @use(i32)
declare i32 @personality(...)

; CHECK-LABEL: define void @calls(
; CHECK-NEXT:    call void @jump1(
; CHECK-NEXT:    call void @jump2(
; CHECK-NEXT:    call void @pad1(
; CHECK-NEXT:    call void @pad2(
; CHECK-NEXT:    call void @update1(
; CHECK-NEXT:    call void @update2(
; CHECK-NEXT:    call void @exchange1(
; CHECK-NEXT:    call void @exchange2(
; CHECK-NEXT:    call void @variadic1(
; CHECK-NEXT:    call void @variadic2(
; CHECK-NEXT:    call void @checked1(
; CHECK-NEXT:    call void @checked2(
; CHECK-NEXT:    call void @hidden1.merged(
; CHECK-NEXT:    call void @hidden1.merged(
define void @calls(ptr %p) minsize {
  call void @jump1(ptr %p)
  call void @jump2(ptr %p)
  call void @pad1(ptr %p)
  call void @pad2(ptr %p)
  call void @update1(ptr %p)
  call void @update2(ptr %p)
  call void @exchange1(ptr %p)
  call void @exchange2(ptr %p)
  call void @variadic1(ptr %p)
  call void @variadic2(ptr %p)
  call void @checked1(ptr %p)
  call void @checked2(ptr %p)
  call void @hidden1(ptr %p)
  call void @hidden2(ptr %p)
  ret void
}

; Each jumps to its own labels.
define internal void @jump1(ptr %p) minsize noinline {
  indirectbr ptr %p, [label %yes, label %no]
yes:
  call void @use(i32 1)
  ret void
no:
  ret void
}
define internal void @jump2(ptr %p) minsize noinline {
  indirectbr ptr %p, [label %yes, label %no]
yes:
  call void @use(i32 1)
  ret void
no:
  ret void
}

; Only one is entered for an exception of another type.
define internal void @pad1(ptr %p) minsize noinline personality ptr @personality {
  invoke void @use(i32 2) to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad { ptr, i32 } catch ptr @type
  call void @use(i32 3)
  resume { ptr, i32 } %caught
}
define internal void @pad2(ptr %p) minsize noinline personality ptr @personality {
  invoke void @use(i32 2) to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @type
  call void @use(i32 3)
  resume { ptr, i32 } %caught
}

; An atomic that is not aligned is a library call.
define internal void @update1(ptr %p) minsize noinline {
  atomicrmw add ptr %p, i64 1 seq_cst, align 8
  ret void
}
define internal void @update2(ptr %p) minsize noinline {
  atomicrmw add ptr %p, i64 1 seq_cst, align 1
  ret void
}

; So is this one.
define internal void @exchange1(ptr %p) minsize noinline {
  cmpxchg ptr %p, i64 1, i64 2 seq_cst seq_cst, align 8
  ret void
}
define internal void @exchange2(ptr %p) minsize noinline {
  cmpxchg ptr %p, i64 1, i64 2 seq_cst seq_cst, align 1
  ret void
}

; Variable arguments are passed in another way.
define internal void @variadic1(ptr %p) minsize noinline {
  call void (double) %p(double 1.0)
  ret void
}
define internal void @variadic2(ptr %p) minsize noinline {
  call void (double, ...) %p(double 1.0)
  ret void
}

; A sanitizer must check only one of these.
define internal void @checked1(ptr %p) minsize noinline sanitize_address {
  store i32 1, ptr %p
  ret void
}
define internal void @checked2(ptr %p) minsize noinline sanitize_address {
  store i32 1, ptr %p, !nosanitize !{}
  ret void
}

; These are the same, and give way to a local copy.
; CHECK: define internal void @hidden1.merged(
define linkonce_odr hidden void @hidden1(ptr %p) minsize noinline comdat {
  call void @use(i32 4)
  call void @use(i32 5)
  ret void
}
define linkonce_odr hidden void @hidden2(ptr %p) minsize noinline comdat {
  call void @use(i32 4)
  call void @use(i32 5)
  ret void
}
