"""Lists each #include that breaks the layering of the source tree given."""

import re
import sys
from pathlib import Path

# Each layer may include those before it.
LAYERS = [
    "Journal",
    "IR",
    "Check",
    "Analysis",
    "Utilities",
    "Search",
    "Pipeline",
    "Passes",
    "Testing",
    "DropIn",
]
CORE = set(LAYERS[:3])
# Public headers whose folder is not named after their layer, by path or folder.
HEADERS = {
    "Analysis/Pass.h": "Pipeline",
    "Analysis/PassManager.h": "Pipeline",
    "Analysis/PassRegistry.h": "Pipeline",
    "Analysis/Pipeline.h": "Pipeline",
    "Analysis/Region.h": "Pipeline",
    "Checker.h": "Check",
    "Snapshot.h": "Check",
    "Transforms": "Passes",
    "Vectorize": "Passes",
    "detail/Attributes.h": "IR",
    "detail/EditGuard.h": "Check",
    "detail/LLVMNames.h": "IR",
    "detail/WrapperTable.h": "IR",
    "detail": "Journal",
}
# These know nothing of the wrappers, and serve every layer.
ANYWHERE = {"Compat.h", "Forward.h", "Namespace.h", "Error.h", "Listener.h"}
# The core links only LLVM's Core and Support.
CORE_LLVM = {"ADT", "Config", "IR", "Support", "TargetParser"}

INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)


def layer_of(path: Path) -> str:
    """Takes a path below include/sandboxir or lib/SandboxIR."""
    folder = path.parts[0] if len(path.parts) > 1 else "IR"
    return HEADERS.get(path.as_posix(), HEADERS.get(folder, folder))


def find_fault(root: Path, source: Path, layer: str, name: str) -> str | None:
    top, *rest = Path(name).parts
    if top == "llvm":
        if rest[0] == "SandboxIR" and layer != "DropIn" or "SandboxVectorizer" in rest:
            return "that is LLVM's own SandboxIR"
        if layer in CORE and rest[0] not in CORE_LLVM:
            return "the core needs only LLVM's Core and Support"
        return None

    private = (source.parent / name).resolve()
    if top == "sandboxir":
        used = layer_of(Path(*rest))
    elif private.is_file() and private.is_relative_to(root / "lib"):
        if source.is_relative_to(root / "include"):
            return "a public header may not include a private one"
        used = layer_of(private.relative_to(root / "lib/SandboxIR"))
        if used != layer and not {used, layer} <= CORE:
            return f"that header is private to {used}"
    else:
        return None
    if Path(name).name in ANYWHERE:
        return None
    # The passes are clients like any other, so they keep out of the journal.
    is_client = layer == "Passes" and used == "Journal"
    if LAYERS.index(used) <= LAYERS.index(layer) and not is_client:
        return None
    return f"{layer} may not use {used}"


def main(root: Path) -> int:
    files = faults = 0
    for folder in root / "include/sandboxir", root / "lib/SandboxIR":
        for source in sorted(folder.rglob("*")):
            if source.suffix not in {".h", ".cpp", ".def"}:
                continue
            files += 1
            layer = layer_of(source.relative_to(folder))
            for name in INCLUDE.findall(source.read_text(encoding="utf-8")):
                if fault := find_fault(root, source, layer, name):
                    print(f"{source.relative_to(root)}: includes {name}: {fault}")
                    faults += 1
    print(f"{faults} faults in {files} files")
    return 1 if faults or not files else 0


sys.exit(main(Path(sys.argv[1]).resolve()))
