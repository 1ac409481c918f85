resource "local_file" "log" {
  count    = 2
  filename = "out/server-${count.index}.log"
  content  = "Server ${count.index} started\n"
}
