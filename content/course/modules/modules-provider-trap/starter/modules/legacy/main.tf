provider "local" {}

resource "random_id" "instance" {
  prefix      = "legacy-"
  byte_length = 4
}

resource "local_file" "server" {
  filename = "out/legacy.txt"
  content  = "${random_id.instance.hex} is running, and billed by the hour\n"
}
