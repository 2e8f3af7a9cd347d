"""What must hold in an evening. A check goes by what people did, and by what they are shown."""
