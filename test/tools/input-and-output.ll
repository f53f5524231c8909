; Text, bitcode and standard input all give what opt gives.
; RUN: opt -passes=instcombine -S < %s > %t.expected
; RUN: FileCheck %s < %t.expected
; RUN: sandbox-opt -passes=instcombine -S < %s | diff - %t.expected
; RUN: sandbox-opt < %s | sandbox-opt -p instcombine -S | diff - %t.expected

; A file may be its own output, and its path need not be ASCII.
; RUN: sandbox-opt - -o "%t naïve.bc" < %s
; RUN: sandbox-opt -passes=instcombine "%t naïve.bc" -o "%t naïve.bc"
; RUN: opt -S < "%t naïve.bc" | diff - %t.expected

; RUN: sed 's/$/\r/' %s | sandbox-opt -passes=instcombine -S | diff - %t.expected
; RUN: sandbox-opt -disable-output %s | count 0

; Use lists keep their order through bitcode.
; RUN: sandbox-opt %s | sandbox-opt -S -preserve-ll-uselistorder \
; RUN:   | FileCheck %s --check-prefix=ORDER

; CHECK: define i32 @"gr\C3\B6\C3\9Fe"
; CHECK-NEXT: shl i32 %x, 1
; ORDER: uselistorder i32 %x, { 1, 0 }
define i32 @"größe"(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
  uselistorder i32 %x, { 1, 0 }
}
