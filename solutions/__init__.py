"""The hidden half of each lesson. docs/authoring.md says what each file holds."""
