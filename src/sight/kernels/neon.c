#include "sight/kernels.h"

#ifdef FOGLINE_HAS_NEON_KERNELS
#include "base/wide/neon.h"

#include "sight/kernels/all.h"

const sight_kernels fogline_neon_kernels = SIGHT_KERNELS;
#endif
