; REQUIRES: x86-registered-target
; DEFINE: %{opt} = opt -load-pass-plugin %plugin -mtriple=x86_64 %s

; opt checks that the pipeline it prints can be parsed again.
; RUN: %{opt} -disable-output -print-pipeline-passes -passes='sandbox-slp<always-revert>,sandbox-sink,sandbox-widen-iv<always-revert>,sandbox-lsr,sandbox-stress<seed=7>' \
; RUN:   | FileCheck %s --check-prefix=PRINT
; PRINT: sandbox-slp<always-revert{{[^,]*}},sandbox-sink{{[^,]*}},sandbox-widen-iv<always-revert{{[^,]*}},sandbox-lsr{{[^,]*}},sandbox-stress<seed=7

; RUN: %{opt} -disable-output -print-pipeline-passes -passes='default<O2>' \
; RUN:   | FileCheck %s --check-prefix=O2
; O2: sandbox-as-vectorizer(sandbox-vectorize{{.*}}slp-vectorizer{{.*}}sandbox-fence-vectors

; RUN: %{opt} -disable-output -print-pipeline-passes -passes='default<O2>' \
; RUN:   -sandbox-passes=sandbox-slp | FileCheck %s --check-prefix=LATE
; LATE: slp-vectorizer{{.*}}sandbox-with-cleanup(sandbox-slp

; RUN: %{opt} -disable-output -print-pipeline-passes -passes=sandbox-with-cleanup \
; RUN:   | FileCheck %s --check-prefix=BARE
; BARE: function(sandbox-with-cleanup)

; RUN: sandbox-opt --version | FileCheck %s --check-prefix=VERSION
; VERSION: SandboxIR version {{[0-9]+\.[0-9]+}}

; Ours stand wherever LLVM's function passes do: among module or CGSCC passes,
; or at the start of a function pipeline.
; RUN: %{opt} -S -passes='globaldce,sandbox-slp' | FileCheck %s --check-prefix=MIXED
; RUN: %{opt} -S -passes='sandbox-slp,loop(loop-deletion)' | FileCheck %s --check-prefix=MIXED
; RUN: %{opt} -S -passes='inline,sandbox-slp' | FileCheck %s --check-prefix=MIXED
; RUN: %{opt} -S -passes='globaldce,sandbox-with-cleanup(sandbox-slp)' | FileCheck %s --check-prefix=MIXED
; RUN: %{opt} -S -passes='module(function(sandbox-slp))' | FileCheck %s --check-prefix=MIXED
; DEFINE: %{ours} = sandbox-opt -mtriple=x86_64 -S %s
; RUN: %{ours} -passes='module(sandbox-slp)' | FileCheck %s --check-prefix=MIXED
; RUN: %{ours} -passes='cgscc(sandbox-slp)' | FileCheck %s --check-prefix=MIXED
; RUN: %{ours} -passes='sandbox-slp,loop(loop-deletion)' | FileCheck %s --check-prefix=MIXED
; MIXED: store <2 x double>

; RUN: %{opt} -disable-output -passes=sandbox-slp -time-passes 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TIME
; TIME: %){{.*}}SLP{{.*}}Pass

; RUN: %{opt} -S -passes=sandbox-slp -opt-bisect-limit=0 2>&1 \
; RUN:   | FileCheck %s --check-prefix=BISECT --implicit-check-not='<2 x double>'
; BISECT: BISECT: NOT running pass (1) {{.*}} on copy

; The clean-up runs only where there was a change.
; RUN: %{opt} -disable-output -passes='sandbox-with-cleanup(sandbox-slp)' \
; RUN:   -debug-pass-manager 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CLEANUP --implicit-check-not=CombinePass
; CLEANUP: Running pass: VectorCombinePass on copy
; CLEANUP: Running pass: InstCombinePass on copy
; CLEANUP: Running pass: {{.*}}SLP{{.*}} on nothing

; RUN: sandbox-opt -S -passes=sandbox-slp %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=NO-TARGET --implicit-check-not='<2 x double>'
; NO-TARGET: warning: the module has no target{{.*}}-mtriple

; RUN: sandbox-opt -load-pass-plugin %plugin -mtriple=x86_64 -S %s \
; RUN:   -passes=sandbox-slp 2>&1 | FileCheck %s --check-prefix=BUILT-IN
; BUILT-IN: warning: not loading {{.*}}: its passes are built in
; BUILT-IN: store <2 x double>

define void @copy(ptr noalias %to, ptr %from) {
  %from1 = getelementptr double, ptr %from, i64 1
  %to1 = getelementptr double, ptr %to, i64 1
  %a = load double, ptr %from
  %b = load double, ptr %from1
  store double %a, ptr %to
  store double %b, ptr %to1
  ret void
}

define void @nothing() {
  ret void
}
