// Replaces the theme's 1.5 MB script of this name. Its style sheet draws the same icons from a font.
