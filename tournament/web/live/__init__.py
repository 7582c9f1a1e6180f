"""The pushed stream: who is listening, and rendering what they are sent, never under the write lock."""
