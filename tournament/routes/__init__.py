"""The URLs of each part of the product."""
