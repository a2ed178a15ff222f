"""The widgets of a lesson. `js/src/classroom/` draws them."""
