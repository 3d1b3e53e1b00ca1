format: jb-book
root: book/library
chapters:
  - file: book/bibliography
