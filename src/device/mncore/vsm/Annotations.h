// The `#@` comments that Assembler.h describes.
#pragma once

#include "device/mncore/vsm/Context.h"

namespace crosslane::mncore {

/// Both take any comment, from its `#`, and pass over those that are not ours.
void parseDeclaration(std::string_view comment, Context &context);
Annotation parseAnnotation(std::string_view comment, Context &context);

/// Gives the operand the statement's next region, if it has one left.
void assignRegion(FarOperand &operand, Context &context);

} // namespace crosslane::mncore
