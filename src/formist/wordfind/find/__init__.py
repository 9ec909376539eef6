"""Finding words in a grid."""
