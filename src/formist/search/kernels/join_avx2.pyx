include "join.pyx"
