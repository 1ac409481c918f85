resource "random_id" "key" {
  byte_length = 8
}

resource "local_file" "note" {
  filename = "out/note.txt"
  content  = "the giver's"
}
