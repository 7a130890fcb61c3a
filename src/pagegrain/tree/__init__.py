"""A parsed page as flat arrays, with what HTML itself defines: tables, hidden parts, addresses."""
