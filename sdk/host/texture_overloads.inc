// CreateChannelDesc for a type, and the references that CUDA 12 dropped; see types.inc.

template <class T> inline __API(ChannelFormatDesc) __API(CreateChannelDesc)() {
  typedef __crosslane::__texel<T> Texel;
  const int bits = 8 * sizeof(typename Texel::__channel);
  return ::__API(CreateChannelDesc)(
      Texel::__channels > 0 ? bits : 0, Texel::__channels > 1 ? bits : 0,
      Texel::__channels > 2 ? bits : 0, Texel::__channels > 3 ? bits : 0,
      (__API(ChannelFormatKind))Texel::__kind);
}

#define __HALVES(name, y, zw)                                                                      \
  static inline __API(ChannelFormatDesc) __API(CreateChannelDescHalf##name)() {                    \
    return ::__API(CreateChannelDesc)(16, y, zw, zw, __API(ChannelFormatKindFloat));               \
  }
__HALVES(, 0, 0)
__HALVES(1, 0, 0)
__HALVES(2, 16, 0)
__HALVES(4, 16, 16)
#undef __HALVES

// The first API that a source includes has them.
#if defined(__CROSSLANE_TEXTURE_REFERENCES__) && !defined(__CROSSLANE_HAS_TEXTURE_REFERENCES)
#define __CROSSLANE_HAS_TEXTURE_REFERENCES

struct textureReference : __API(TextureDesc) {
  __API(ChannelFormatDesc) channelDesc;
  int normalized;
};

// To device code, one of these is a texture object or a surface object.
template <class T, int type = 1, __API(TextureReadMode) mode = __API(ReadModeElementType)>
struct __CROSSLANE_QUALIFIER(device_builtin_texture_type) texture : textureReference {
  texture(int normalised = 0, __API(TextureFilterMode) filter = __API(FilterModePoint),
          __API(TextureAddressMode) addressing = __API(AddressModeClamp))
      : textureReference() {
    normalized = normalised;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = addressing;
    readMode = mode;
    channelDesc = ::__API(CreateChannelDesc)<T>();
  }
};

template <class T, int type = 1>
struct __CROSSLANE_QUALIFIER(device_builtin_surface_type) surface {
  __API(ChannelFormatDesc) channelDesc;
};

#define __RESULT static inline __API(Error_t)

__RESULT __API(BindTexture)(size_t *offset, const textureReference *tex, const void *devPtr,
                            const __API(ChannelFormatDesc) *desc, size_t size = UINT_MAX) {
  __API(ResourceDesc) resource = {__API(ResourceTypeLinear)};
  resource.res.linear.devPtr = (void *)devPtr;
  resource.res.linear.desc = *desc;
  resource.res.linear.sizeInBytes = size;
  if (offset)
    *offset = 0;
  return ::__API(CrosslaneBindReference)(tex, &resource, tex);
}
__RESULT __API(BindTexture)(size_t *offset, const textureReference &tex, const void *devPtr,
                            const __API(ChannelFormatDesc) &desc, size_t size = UINT_MAX) {
  return ::__API(BindTexture)(offset, &tex, devPtr, &desc, size);
}
__RESULT __API(BindTexture)(size_t *offset, const textureReference &tex, const void *devPtr,
                            size_t size = UINT_MAX) {
  return ::__API(BindTexture)(offset, &tex, devPtr, &tex.channelDesc, size);
}

__RESULT __API(BindTexture2D)(size_t *offset, const textureReference *tex, const void *devPtr,
                              const __API(ChannelFormatDesc) *desc, size_t width, size_t height,
                              size_t pitch) {
  __API(ResourceDesc) resource = {__API(ResourceTypePitch2D)};
  resource.res.pitch2D.devPtr = (void *)devPtr;
  resource.res.pitch2D.desc = *desc;
  resource.res.pitch2D.width = width;
  resource.res.pitch2D.height = height;
  resource.res.pitch2D.pitchInBytes = pitch;
  if (offset)
    *offset = 0;
  return ::__API(CrosslaneBindReference)(tex, &resource, tex);
}
__RESULT __API(BindTexture2D)(size_t *offset, const textureReference &tex, const void *devPtr,
                              const __API(ChannelFormatDesc) &desc, size_t width, size_t height,
                              size_t pitch) {
  return ::__API(BindTexture2D)(offset, &tex, devPtr, &desc, width, height, pitch);
}
__RESULT __API(BindTexture2D)(size_t *offset, const textureReference &tex, const void *devPtr,
                              size_t width, size_t height, size_t pitch) {
  return ::__API(BindTexture2D)(offset, &tex, devPtr, &tex.channelDesc, width, height, pitch);
}

// An array knows its own format.
__RESULT __API(BindTextureToArray)(const textureReference *tex, __API(Array_const_t) array,
                                   const __API(ChannelFormatDesc) *) {
  __API(ResourceDesc) resource = {__API(ResourceTypeArray)};
  resource.res.array.array = (__API(Array_t))array;
  return ::__API(CrosslaneBindReference)(tex, &resource, tex);
}
__RESULT __API(BindTextureToArray)(const textureReference &tex, __API(Array_const_t) array,
                                   const __API(ChannelFormatDesc) &desc = {}) {
  return ::__API(BindTextureToArray)(&tex, array, &desc);
}

template <class T, int type>
__RESULT __API(BindSurfaceToArray)(const surface<T, type> &surf, __API(Array_const_t) array,
                                   const __API(ChannelFormatDesc) & = {}) {
  __API(ResourceDesc) resource = {__API(ResourceTypeArray)};
  resource.res.array.array = (__API(Array_t))array;
  return ::__API(CrosslaneBindReference)(&surf, &resource, 0);
}

__RESULT __API(UnbindTexture)(const textureReference *tex) {
  return ::__API(CrosslaneBindReference)(tex, 0, 0);
}
__RESULT __API(UnbindTexture)(const textureReference &tex) { return ::__API(UnbindTexture)(&tex); }

#undef __RESULT
#endif
