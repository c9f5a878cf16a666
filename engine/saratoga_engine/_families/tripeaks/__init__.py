"""TriPeaks: three peaks, cleared by cards one rank above or below the last."""
