; Four multiplications of three cycles each, in a chain, are at least 192.
; REQUIRES: x86-registered-target
; RUN: sandbox-opt -passes='print<sandbox-cycles>' -mtriple=x86_64 -disable-output %s 2>&1 \
; RUN:   | FileCheck %s

; CHECK: Function chain: cost {{(19[2-9]|2[0-9][0-9])$}}
define i64 @chain(i64 %x) "target-cpu"="znver3" {
  %a = mul i64 %x, %x
  %b = mul i64 %a, %a
  %c = mul i64 %b, %b
  %d = mul i64 %c, %c
  ret i64 %d
}

; A loop of unknown length is expected to go round 169 times, and here each
; iteration takes three cycles. The back end would guess 32 times.
; CHECK: Function unknown_count: cost {{8[0-9][0-9][0-9]$}}
define i64 @unknown_count(i64 %x, i64 %n) "target-cpu"="znver3" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %a = phi i64 [ %x, %entry ], [ %b, %loop ]
  %b = mul i64 %a, %a
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %b
}
