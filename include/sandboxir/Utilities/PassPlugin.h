//===- PassPlugin.h - LLVM's plugin interface -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Includes LLVM's PassPlugin.h from wherever this version of LLVM keeps it.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_PASSPLUGIN_H
#define SANDBOXIR_UTILITIES_PASSPLUGIN_H

#include "sandboxir/detail/Compat.h"
#include "sandboxir/detail/Namespace.h"

#if SANDBOXIR_HAS_PLUGINS_FOLDER
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

/// Keeps `llvmGetPassPluginInfo` visible under `-fvisibility=hidden`.
#define SANDBOXIR_PLUGIN_EXPORT __attribute__((visibility("default")))

#endif // SANDBOXIR_UTILITIES_PASSPLUGIN_H
