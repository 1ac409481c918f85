resource "local_file" "notice" {
  filename = "out/notice.txt"
  content  = "We are open."
}
