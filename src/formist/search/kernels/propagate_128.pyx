include "propagate.pyx"
