variable "text" {
  default = "draft"
}

resource "local_file" "page" {
  filename = "out/page.txt"
  content  = var.text
}
