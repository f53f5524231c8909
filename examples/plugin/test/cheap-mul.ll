; RUN: opt -load-pass-plugin %plugin -passes=cheap-mul -S "%s" | FileCheck "%s"
; RUN: opt -load-pass-plugin %plugin -passes=cheap-mul -disable-output "%s" \
; RUN:   -pass-remarks-missed=cheap-mul 2>&1 | FileCheck "%s" --check-prefix=WHY

target triple = "x86_64-unknown-linux-gnu"

; SSE2 has no instruction that multiplies 64-bit lanes.
; CHECK-LABEL: @vector(
; CHECK-NEXT: [[HIGH:%.*]] = shl <2 x i64> %x, {{.*}}i64 4
; CHECK-NEXT: [[LOW:%.*]] = shl <2 x i64> %x, {{.*}}i64 1
; CHECK-NEXT: %y = sub <2 x i64> [[HIGH]], [[LOW]]
; CHECK-NEXT: ret <2 x i64> %y
; WHY: not two powers of two
define <2 x i64> @vector(<2 x i64> %x) {
  %y = mul <2 x i64> %x, <i64 14, i64 14>
  ret <2 x i64> %y
}

; Here the multiplication is the cheapest, so each attempt is reverted.
; CHECK-LABEL: @scalar(
; CHECK-NEXT: %y = mul i32 %x, 14
; CHECK-NEXT: ret i32 %y
define i32 @scalar(i32 %x) {
  %y = mul i32 %x, 14
  ret i32 %y
}
