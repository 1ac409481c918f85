resource "local_file" "node" {
  count = 0

  filename = "out/node.txt"
  content  = "Worker node of batch ${random_id.batch.hex}\n"

  provisioner "local-exec" {
    when    = destroy
    command = "echo ${self.filename} >> journal.txt"
  }
}
