variable "port" {
  type    = number
  default = 80
}
