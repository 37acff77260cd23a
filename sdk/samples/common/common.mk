# Rules for projects laid out as the first CUDA SDKs' samples were. Such a Makefile sets EXECUTABLE,
# CUFILES, CCFILES and CFILES, and then includes ../../common/common.mk.
COMMON_DIR := $(abspath $(dir $(lastword $(MAKEFILE_LIST))))
NVCC ?= $(COMMON_DIR)/../../bin/nvcc
BINDIR ?= ../../bin/linux
OBJDIR ?= obj
TARGET := $(BINDIR)/release/$(EXECUTABLE)
OBJS += $(patsubst %,$(OBJDIR)/%.o,$(CUFILES) $(CCFILES) $(CFILES))

$(TARGET): $(OBJS)
	mkdir -p $(@D)
	$(NVCC) -o $@ $^ $(LIB)

$(OBJDIR)/%.o: % $(CU_DEPS) $(C_DEPS)
	mkdir -p $(@D)
	$(NVCC) -O2 -I. -I$(COMMON_DIR)/inc $(INCLUDES) $(NVCCFLAGS) -c -o $@ $<

.PHONY: clean
clean:
	rm -f $(OBJS) $(TARGET)
