"""The stored class: roster, attempts, marks and lateness. All SQL is here."""
