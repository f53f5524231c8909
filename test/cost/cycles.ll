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
