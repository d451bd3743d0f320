#include "sight/kernels.h"

#ifdef FOGLINE_HAS_X86_KERNELS
#include "base/wide/sse2.h"

#include "sight/kernels/all.h"

const sight_kernels fogline_sse2_kernels = SIGHT_KERNELS;
#endif
