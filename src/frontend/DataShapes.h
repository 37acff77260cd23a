#pragma once

#include "ir/Signature.h"

#include <clang/AST/ASTContext.h>

namespace crosslane {

/// Of a parameter's value, or of what it points to.
DataShape shapeOfData(clang::QualType parameter, const clang::ASTContext &context);

} // namespace crosslane
