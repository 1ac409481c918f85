resource "random_pet" "{{ services[1] }}" {
  prefix = "{{ services[1] }}"
}
