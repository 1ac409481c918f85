resource "local_file" "note" {
  filename = "out/note.txt"
  content  = "the taker's"
}

output "team" {
  value = "taker"
}
