#pragma once

namespace crosslane::cuda {

/// Call it before a launch: a program may change a texture reference's settings after binding it.
void refreshReferences();

void resetTextures();

} // namespace crosslane::cuda
