provider "local" {}

provider "random" {}

resource "random_id" "instance" {
  prefix      = "${var.name}-"
  byte_length = 4
}

resource "local_file" "server" {
  filename = "out/app.txt"
  content  = "${random_id.instance.hex} is serving\n"
}
