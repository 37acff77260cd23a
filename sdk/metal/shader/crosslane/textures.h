// A texture is the address of the kernel IR's image. It has one mip level.
#pragma once

#include "samplers.h"

namespace metal {

enum class access { sample, read, write, read_write };
enum class component { x, y, z, w };

namespace __operation {

typedef float __reals __attribute__((ext_vector_type(4)));
typedef int __integers __attribute__((ext_vector_type(4)));

#define __CROSSLANE_IMAGE(name, n, Texel, type)                                                    \
  Texel name##_load##n(const void *, int __sampler, int, int, int,                                 \
                       int __layer) __asm__("crosslane.image.load." #n "d." type);                 \
  Texel name##_sample##n(const void *, int __sampler, float, float, float,                         \
                         int __layer) __asm__("crosslane.image.sample." #n "d." type);             \
  void name##_store##n(const void *, int, int, int, int __layer,                                   \
                       Texel) __asm__("crosslane.image.store." #n "d." type);
#define __CROSSLANE_IMAGES(n)                                                                      \
  __CROSSLANE_IMAGE(real, n, __reals, "f32") __CROSSLANE_IMAGE(integer, n, __integers, "i32")
__CROSSLANE_IMAGES(1)
__CROSSLANE_IMAGES(2)
__CROSSLANE_IMAGES(3)
#undef __CROSSLANE_IMAGES
#undef __CROSSLANE_IMAGE

int image_extent(const void *, int __dimension) __asm__("crosslane.image.extent");
int image_layers(const void *) __asm__("crosslane.image.layers");

} // namespace __operation

#define __CROSSLANE_BY_DIMENSIONS(name, ...)                                                       \
  (_Dimensions == 1   ? __operation::name##1(__image, __VA_ARGS__)                                 \
   : _Dimensions == 2 ? __operation::name##2(__image, __VA_ARGS__)                                 \
                      : __operation::name##3(__image, __VA_ARGS__))
#define __CROSSLANE_TEXEL(name, ...)                                                               \
  if constexpr (is_integral_v<_T>)                                                                 \
    return __colour_of(__CROSSLANE_BY_DIMENSIONS(integer_##name, __VA_ARGS__));                    \
  else                                                                                             \
    return __colour_of(__CROSSLANE_BY_DIMENSIONS(real_##name, __VA_ARGS__));

template <class _T, access _Access, int _Dimensions> struct __texture {
  uint get_width(uint = 0) const { return __operation::image_extent(__image, 0); }
  uint get_num_mip_levels() const { return 1; }
  /// A thread always sees its own writes.
  void fence() const {}

  const void *__image;

protected:
  using _Colour = vec<_T, 4>;

  uint __extent(int __axis) const { return __operation::image_extent(__image, __axis); }
  uint __layers() const { return __operation::image_layers(__image); }

  /// Outside the texture it gives zeros.
  _Colour __read(uint __x, uint __y, uint __z, uint __layer) const {
    static_assert(_Access != access::write, "this texture can only be written");
    constexpr int __border = 0x1110;
    __CROSSLANE_TEXEL(load, __border, __x, __y, __z, __layer)
  }

  /// The offset counts texels.
  _Colour __sample(sampler __how, float3 __at, int3 __offset, uint __layer) const {
    static_assert(_Access == access::sample, "only a texture with access::sample can be sampled");
    __at += float3(__offset) / __scale_for(__how);
    __CROSSLANE_TEXEL(sample, __how.__bits, __at.x, __at.y, __at.z, __layer)
  }

  /// One component of the four texels that a linear filter would mix, anticlockwise from the lower
  /// left.
  _Colour __gather(sampler __how, float2 __at, int2 __offset, uint __layer,
                   component __which) const {
    const float3 __scale = __scale_for(__how);
    const float2 __size(__scale.x, __scale.y);
    const float2 __centre = (floor(__at * __size - 0.5f) + 0.5f) / __size;
    __how.__bits &= ~2UL;
    const auto __corner = [&](int __right, int __down) {
      return __sample(__how, float3(__centre, 0), int3(__offset + int2(__right, __down), 0),
                      __layer)[int(__which)];
    };
    return _Colour(__corner(0, 1), __corner(1, 1), __corner(1, 0), __corner(0, 0));
  }

  void __write(_Colour __colour, uint __x, uint __y, uint __z, uint __layer) const {
    static_assert(_Access == access::write || _Access == access::read_write,
                  "this texture cannot be written; declare it with access::write");
    if constexpr (is_integral_v<_T>) {
      const int4 __c(__colour);
      __CROSSLANE_BY_DIMENSIONS(integer_store, __x, __y, __z, __layer,
                                __operation::__integers{__c.x, __c.y, __c.z, __c.w});
    } else {
      const float4 __c(__colour);
      __CROSSLANE_BY_DIMENSIONS(real_store, __x, __y, __z, __layer,
                                __operation::__reals{__c.x, __c.y, __c.z, __c.w});
    }
  }

private:
  template <class _Texel> static _Colour __colour_of(_Texel __texel) {
    return _Colour(__texel[0], __texel[1], __texel[2], __texel[3]);
  }

  /// The texels in one unit of the sampler's coordinates.
  float3 __scale_for(sampler __how) const {
    return (__how.__bits & 1) != 0 ? float3(__extent(0), _Dimensions > 1 ? __extent(1) : 1,
                                            _Dimensions > 2 ? __extent(2) : 1)
                                   : float3(1);
  }
};

#undef __CROSSLANE_TEXEL
#undef __CROSSLANE_BY_DIMENSIONS

template <class _T, access _Access, int _Dimensions>
bool is_null_texture(__texture<_T, _Access, _Dimensions> __texture) {
  return __texture.__image == nullptr;
}

#define __CROSSLANE_TEXTURE(name, dimensions, usual)                                               \
  template <class _T, access _Access = access::usual>                                              \
  struct name : __texture<_T, _Access, dimensions>

// Positions come as uint or as ushort vectors. `layer` is the parameter of an array, or nothing.
#define __CROSSLANE_TEXELS(Position, y, z, layerParameter, layer)                                  \
  vec<_T, 4> read(Position __at, layerParameter uint = 0) const {                                  \
    return this->__read(__at.x, y, z, layer);                                                      \
  }                                                                                                \
  void write(vec<_T, 4> __colour, Position __at, layerParameter uint = 0) const {                  \
    this->__write(__colour, __at.x, y, z, layer);                                                  \
  }
#define __CROSSLANE_PLANE(layerParameter, layer)                                                   \
  uint get_height(uint = 0) const { return this->__extent(1); }                                    \
  vec<_T, 4> sample(sampler __how, float2 __at, layerParameter int2 __offset = 0) const {          \
    return this->__sample(__how, float3(__at, 0), int3(__offset, 0), layer);                       \
  }                                                                                                \
  vec<_T, 4> sample(sampler __how, float2 __at, layerParameter level, int2 __offset = 0) const {   \
    return this->__sample(__how, float3(__at, 0), int3(__offset, 0), layer);                       \
  }                                                                                                \
  vec<_T, 4> sample(sampler __how, float2 __at, layerParameter bias, int2 __offset = 0) const {    \
    return this->__sample(__how, float3(__at, 0), int3(__offset, 0), layer);                       \
  }                                                                                                \
  vec<_T, 4> gather(sampler __how, float2 __at, layerParameter int2 __offset = 0,                  \
                    component __which = component::x) const {                                      \
    return this->__gather(__how, __at, __offset, layer, __which);                                  \
  }
#define __CROSSLANE_LAYER uint __layer,

__CROSSLANE_TEXTURE(texture_buffer, 1,
                    read){vec<_T, 4> read(uint __x) const {return this->__read(__x, 0, 0, 0);
} // namespace metal
void write(vec<_T, 4> __colour, uint __x) const { this->__write(__colour, __x, 0, 0, 0); }
}
;

__CROSSLANE_TEXTURE(texture1d, 1, sample){vec<_T, 4> read(uint __x, uint = 0)
                                              const {return this->__read(__x, 0, 0, 0);
}
void write(vec<_T, 4> __colour, uint __x, uint = 0) const { this->__write(__colour, __x, 0, 0, 0); }
vec<_T, 4> sample(sampler __how, float __x) const {
  return this->__sample(__how, float3(__x, 0, 0), 0, 0);
}
}
;

__CROSSLANE_TEXTURE(texture1d_array, 1,
                    sample){uint get_array_size() const {return this->__layers();
}
vec<_T, 4> read(uint __x, uint __layer, uint = 0) const { return this->__read(__x, 0, 0, __layer); }
void write(vec<_T, 4> __colour, uint __x, uint __layer, uint = 0) const {
  this->__write(__colour, __x, 0, 0, __layer);
}
vec<_T, 4> sample(sampler __how, float __x, uint __layer) const {
  return this->__sample(__how, float3(__x, 0, 0), 0, __layer);
}
}
;

__CROSSLANE_TEXTURE(texture2d, 2, sample){__CROSSLANE_TEXELS(uint2, __at.y, 0, , 0)
                                              __CROSSLANE_TEXELS(ushort2, __at.y, 0, , 0)
                                                  __CROSSLANE_PLANE(, 0)};

__CROSSLANE_TEXTURE(texture2d_array, 2,
                    sample){uint get_array_size() const {return this->__layers();
}
__CROSSLANE_TEXELS(uint2, __at.y, 0, __CROSSLANE_LAYER, __layer)
__CROSSLANE_TEXELS(ushort2, __at.y, 0, __CROSSLANE_LAYER, __layer)
__CROSSLANE_PLANE(__CROSSLANE_LAYER, __layer)
}
;

__CROSSLANE_TEXTURE(texture3d, 3, sample){uint get_height(uint = 0) const {return this->__extent(1);
}
uint get_depth(uint = 0) const { return this->__extent(2); }
__CROSSLANE_TEXELS(uint3, __at.y, __at.z, , 0)
__CROSSLANE_TEXELS(ushort3, __at.y, __at.z, , 0)
vec<_T, 4> sample(sampler __how, float3 __at, int3 __offset = 0) const {
  return this->__sample(__how, __at, __offset, 0);
}
vec<_T, 4> sample(sampler __how, float3 __at, level, int3 __offset = 0) const {
  return this->__sample(__how, __at, __offset, 0);
}
}
;

#undef __CROSSLANE_LAYER
#undef __CROSSLANE_PLANE
#undef __CROSSLANE_TEXELS
#undef __CROSSLANE_TEXTURE

#define __CROSSLANE_ABSENT(name)                                                                   \
  template <class _T, access = access::sample> struct name {                                       \
    static_assert(sizeof(_T) == 0, "Crosslane does not support " #name);                           \
  };
__CROSSLANE_ABSENT(texturecube)
__CROSSLANE_ABSENT(texturecube_array)
__CROSSLANE_ABSENT(texture2d_ms)
__CROSSLANE_ABSENT(texture2d_ms_array)
__CROSSLANE_ABSENT(depth2d)
__CROSSLANE_ABSENT(depth2d_array)
__CROSSLANE_ABSENT(depth2d_ms)
__CROSSLANE_ABSENT(depthcube)
#undef __CROSSLANE_ABSENT

} // namespace metal
