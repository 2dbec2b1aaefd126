"""Live mining sessions: steps, actions, frames and replay."""
