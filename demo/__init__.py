"""Small dumps and a tour of them."""
