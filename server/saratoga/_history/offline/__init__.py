"""Games that were played with no network, and are sent once they are finished."""
