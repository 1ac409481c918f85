resource "local_file" "page" {
  filename = "out/index.html"
  content  = "Welcome\n"
}

module "logs" {
  source = "../logs"
}
