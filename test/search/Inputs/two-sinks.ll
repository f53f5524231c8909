; sandbox-sink keeps one transaction in each function. Names are made to look
; like markup.
target triple = "x86_64-unknown-linux-gnu"

define i32 @"<img src=x onerror=alert(1)>"(i32 %a, i1 %c) {
entry:
  %"</pre><script>alert(2)</script>&amp;" = icmp eq i32 %a, 1
  br i1 %c, label %use, label %skip
use:
  %r = select i1 %"</pre><script>alert(2)</script>&amp;", i32 %a, i32 7
  ret i32 %r
skip:
  ret i32 0
}

define i32 @"größe"(i32 %a, i1 %c) {
entry:
  %cmp = icmp eq i32 %a, 2
  br i1 %c, label %use, label %skip
use:
  %r = select i1 %cmp, i32 %a, i32 7
  ret i32 %r
skip:
  ret i32 0
}
