resource "local_file" "relay" {
  filename = "out/relay-${var.build}"
  content  = "mail relay, build ${var.build}"
}

resource "terraform_data" "mailbox" {
  input = { quota = var.quota }
}
