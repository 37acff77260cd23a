// Compute programs include this out of habit. All that it offers on a Mac is for drawing.
#pragma once

#include <Metal/Metal.hpp>

namespace CA {

class CMTL_GRAPHICS MetalDrawable;
class CMTL_GRAPHICS MetalLayer;

} // namespace CA
