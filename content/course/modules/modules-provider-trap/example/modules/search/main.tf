resource "local_file" "index" {
  filename = "out/index.txt"
  content  = "The search index\n"
}
