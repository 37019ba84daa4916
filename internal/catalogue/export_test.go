package catalogue

// UseSmallClusters has a few dozen hotels regrouped in several parts, as millions are.
func UseSmallClusters() { seedsPerCluster = 7 }
