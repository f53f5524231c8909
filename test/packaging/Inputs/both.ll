target triple = "x86_64-unknown-linux-gnu"

define void @copy(ptr noalias %to, ptr %from) {
  %from1 = getelementptr double, ptr %from, i64 1
  %to1 = getelementptr double, ptr %to, i64 1
  %a = load double, ptr %from
  %b = load double, ptr %from1
  store double %a, ptr %to
  store double %b, ptr %to1
  ret void
}

define <2 x i64> @times_nine(<2 x i64> %x) {
  %y = mul <2 x i64> %x, <i64 9, i64 9>
  ret <2 x i64> %y
}
