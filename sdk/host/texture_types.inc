// The types of arrays, textures and surfaces; see types.inc.

typedef unsigned long long __API(TextureObject_t), __API(SurfaceObject_t);
typedef struct cudaMipmappedArray *__API(MipmappedArray_t);
typedef const struct cudaMipmappedArray *__API(MipmappedArray_const_t);

__CONSTANT(__API(ArrayDefault), 0)
__CONSTANT(__API(ArrayLayered), 1)
__CONSTANT(__API(ArraySurfaceLoadStore), 2)
__CONSTANT(__API(ArrayCubemap), 4)
__CONSTANT(__API(ArrayTextureGather), 8)

__CONSTANT(__API(TextureType1D), 1)
__CONSTANT(__API(TextureType2D), 2)
__CONSTANT(__API(TextureType3D), 3)
__CONSTANT(__API(TextureTypeCubemap), 0x0c)
__CONSTANT(__API(TextureType1DLayered), 0xf1)
__CONSTANT(__API(TextureType2DLayered), 0xf2)
__CONSTANT(__API(TextureTypeCubemapLayered), 0xfc)
__CONSTANT(__API(SurfaceType1D), 1)
__CONSTANT(__API(SurfaceType2D), 2)
__CONSTANT(__API(SurfaceType3D), 3)
__CONSTANT(__API(SurfaceTypeCubemap), 0x0c)
__CONSTANT(__API(SurfaceType1DLayered), 0xf1)
__CONSTANT(__API(SurfaceType2DLayered), 0xf2)
__CONSTANT(__API(SurfaceTypeCubemapLayered), 0xfc)

__ENUM(__API(ChannelFormatKind),
       __API(ChannelFormatKindSigned),
       __API(ChannelFormatKindUnsigned),
       __API(ChannelFormatKindFloat),
       __API(ChannelFormatKindNone))

typedef struct __API(ChannelFormatDesc) {
  int x, y, z, w;
  __API(ChannelFormatKind) f;
} __API(ChannelFormatDesc);

static __inline__ __API(ChannelFormatDesc)
    __API(CreateChannelDesc)(int x, int y, int z, int w, __API(ChannelFormatKind) f) {
  __API(ChannelFormatDesc) made = {x, y, z, w, f};
  return made;
}

__ENUM(__API(TextureAddressMode),
       __API(AddressModeWrap),
       __API(AddressModeClamp),
       __API(AddressModeMirror),
       __API(AddressModeBorder))

__ENUM(__API(TextureFilterMode), __API(FilterModePoint), __API(FilterModeLinear))
__ENUM(__API(TextureReadMode), __API(ReadModeElementType), __API(ReadModeNormalizedFloat))

__ENUM(__API(SurfaceBoundaryMode),
       __API(BoundaryModeZero),
       __API(BoundaryModeClamp),
       __API(BoundaryModeTrap))

__ENUM(__API(ResourceType),
       __API(ResourceTypeArray),
       __API(ResourceTypeMipmappedArray),
       __API(ResourceTypeLinear),
       __API(ResourceTypePitch2D))

typedef struct __API(ResourceDesc) {
  __API(ResourceType) resType;
  union {
    struct {
      __API(Array_t) array;
    } array;
    struct {
      __API(MipmappedArray_t) mipmap;
    } mipmap;
    struct {
      void *devPtr;
      __API(ChannelFormatDesc) desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void *devPtr;
      __API(ChannelFormatDesc) desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
} __API(ResourceDesc);

// Only a null one can be given.
typedef struct __API(ResourceViewDesc) __API(ResourceViewDesc);

typedef struct __API(TextureDesc) {
  __API(TextureAddressMode) addressMode[3];
  __API(TextureFilterMode) filterMode;
  __API(TextureReadMode) readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  __API(TextureFilterMode) mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
  int disableTrilinearOptimization, seamlessCubemap;
} __API(TextureDesc);

// Programs that draw can be built, and run as far as they do without a window.

typedef struct __API(GraphicsResource) __API(GraphicsResource), *__API(GraphicsResource_t);

__ENUM(__API(GraphicsRegisterFlags),
       __API(GraphicsRegisterFlagsNone) = 0,
       __API(GraphicsRegisterFlagsReadOnly) = 1,
       __API(GraphicsRegisterFlagsWriteDiscard) = 2,
       __API(GraphicsRegisterFlagsSurfaceLoadStore) = 4,
       __API(GraphicsRegisterFlagsTextureGather) = 8)

__ENUM(__API(GraphicsMapFlags),
       __API(GraphicsMapFlagsNone),
       __API(GraphicsMapFlagsReadOnly),
       __API(GraphicsMapFlagsWriteDiscard))
